# Each layer is a library that links only the layers below it.
subdir('model')
subdir('io')

views_dep = declare_dependency()
if cairo.found()
  subdir('views')
endif

app_dep = declare_dependency()
if gtk.found()
  subdir('app')
endif

subdir('cli')

mpi_sources = files('mpi/catalog.c', 'mpi/exchange.c', 'mpi/main.c')
