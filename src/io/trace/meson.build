io_sources += files(
  'chrome.c',
  'finish.c',
  'writing.c',
  'otf2/read.c',
  'otf2/write.c',
  'tau/decoder.c',
  'tau/edf.c',
  'tau/read.c',
  'tau/read-merged.c',
  'tau/write.c',
)
if otf2.found()
  io_sources += files('otf2/definitions.c', 'otf2/errors.c')
endif
