suites += {'cli': {'sources': files('selective.c', 'table-write.c'), 'dependencies': io_dep}}
