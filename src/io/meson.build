io_sources = files(
  'files/buffer.c',
  'files/folder.c',
  'files/input.c',
  'files/scratch.c',
  'files/stage.c',
  'files/watch.c',
  'format.c',
  'gzip/codec.c',
  'gzip/deflater.c',
  'gzip/inflater.c',
  'load.c',
  'output.c',
  'ranks.c',
  'runs.c',
  'save.c',
  'tau/dump.c',
  'tau/ppk/header.c',
  'tau/ppk/java-text.c',
  'tau/ppk/read.c',
  'tau/ppk/write.c',
  'tau/ppk/write-cells.c',
  'tau/ppk/write-extras.c',
  'tau/pprof-dump.c',
  'tau/profile-file.c',
  'tau/profiles.c',
  'tau/xml/assemble.c',
  'tau/xml/blocks.c',
  'tau/xml/markup.c',
  'tau/xml/merge.c',
  'tau/xml/read.c',
  'tau/xml/slab.c',
  'text/number.c',
  'work.c',
)
subdir('export')
subdir('ktau')
subdir('library')
subdir('other')
subdir('trace')

io_dep = declare_dependency(
  link_with: static_library('io', io_sources, dependencies: [model_dep, zlib, libdeflate, sqlite, otf2]),
  dependencies: model_dep)
