io_sources += files(
  'finish.c',
  'otf2/read.c',
  'tau/decoder.c',
  'tau/edf.c',
  'tau/read.c',
  'tau/read-merged.c',
)
if otf2.found()
  io_sources += files('otf2/definitions.c', 'otf2/errors.c')
endif
