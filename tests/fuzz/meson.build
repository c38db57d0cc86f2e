# One row for each parser: the name of its format, as -f takes it, and its seeds under tests/data.
fuzzed_formats = {
  'profiles': ['tiny', 'odd/nan-values', 'odd/newline-in-name', 'heat/sampled'],
  'ppk': ['seeds/ppk'],
  'xml': ['seeds/xml', 'heat/summary', 'heat/snapshots'],
  'pprof': ['seeds/pprof'],
  'cube': ['other/cube'],
  'perf': ['other/perf'],
  'folded': ['other/folded'],
  'gprof': ['other/gprof'],
  'callgrind': ['other/callgrind'],
  'gptl': ['other/gptl'],
}

# Without libFuzzer the targets are still compiled, so that they stay in step with the code.
if not get_option('fuzz')
  static_library('fuzz', 'expression.c', 'reader.c', 'trace.c', c_args: '-DFUZZED_FORMAT=NULL',
    dependencies: [io_dep, support_dep])
  subdir_done()
endif

targets = {'expression': {'source': 'expression.c', 'seeds': ['seeds/expressions']}}
targets += {'trace': {'source': 'trace.c', 'seeds': ['seeds/trace']}}
foreach format, seeds : fuzzed_formats
  targets += {format: {'source': 'reader.c', 'seeds': seeds}}
endforeach

# "ninja fuzz-ppk" runs one for five minutes. What it learns stays in the build folder.
foreach name, target : targets
  fuzzer = executable(name, target['source'], c_args: '-DFUZZED_FORMAT="@0@"'.format(name),
    dependencies: [io_dep, support_dep], link_args: '-fsanitize=fuzzer')
  corpus = custom_target(output: name + '-corpus', command: ['mkdir', '-p', '@OUTPUT@'])
  seeds = []
  foreach seed : target['seeds']
    seeds += meson.project_source_root() / 'tests' / 'data' / seed
  endforeach
  run_target('fuzz-' + name, env: {'G_SLICE': 'always-malloc', 'G_DEBUG': 'fatal-criticals', 'UBSAN_OPTIONS': 'halt_on_error=1'},
    command: [fuzzer, '-max_total_time=300', '-timeout=10', '-max_len=16384',
      '-artifact_prefix=' + meson.current_build_dir() / name + '-', corpus, seeds])
endforeach
