io_sources += files('quote.c', 'table-write.c')
