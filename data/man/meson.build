man1 = get_option('mandir') / 'man1'
fill_in = find_program('fill-in')

man_pages = []
foreach name, program : executables
  if name == 'ktau_profile_merge.py'
    install_symlink(name + '.1', pointing_to: 'ktau_profile_merge.1', install_dir: man1)
  else
    man_pages += custom_target(input: name + '.1.in', output: name + '.1', capture: true,
      command: [fill_in, '@INPUT@', meson.project_version(), program], install: true, install_dir: man1)
  endif
endforeach
