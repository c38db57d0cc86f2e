datadir = get_option('datadir')
install_subdir('examples', install_dir: datadir / 'paraprof')

completions = datadir / 'bash-completion' / 'completions'
install_data('completion.bash', rename: 'paraprof', install_dir: completions)
foreach name, program : executables
  if name != 'paraprof'
    install_symlink(name, pointing_to: 'paraprof', install_dir: completions)
  endif
endforeach

# The man pages take their options from the built programs.
if meson.can_run_host_binaries()
  subdir('man')
endif
if gtk.found()
  subdir('desktop')
endif
