io_sources = files()
subdir('export')
subdir('ktau')

io_dep = declare_dependency(
  link_with: static_library('io', io_sources, dependencies: [model_dep, libxml, zlib, libdeflate, sqlite, otf2]),
  dependencies: model_dep)
