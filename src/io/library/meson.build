io_sources += files('address.c')
io_sources += sqlite.found() ? files('catalog.c', 'database.c', 'transfer.c') : files('library-none.c')
