io_sources += files('quote.c', 'spreadsheets.c', 'table-write.c')
