waits = static_library(
  'waits',
  async_c.process('waits.c'),
  override_options: unoptimized,
  dependencies: helpers_dep,
)

with_display = get_option('lab') ? {'owner': dependency('gtk4'), 'viewer': viewer_dep} : {}

foreach name : with_display.keys() + [
  'cancellable',
  'channel',
  'fd',
  'gio',
  'group',
  'iterator',
  'local',
  'ownership',
  'progress',
  'race',
  'semaphore',
  'signal',
  'waits',
]
  program = executable(
    'test-' + name,
    async_c.process('test-@0@.c'.format(name)),
    link_with: waits,
    dependencies: [helpers_dep, with_display.get(name, [])],
    override_options: unoptimized,
  )
  if name in with_display
    test(name, on_display, args: program, suite: 'library', kwargs: tap_test)
  else
    test(name, program, suite: 'library', kwargs: tap_test)
  endif
endforeach

if get_option('lab')
  test(
    'tools',
    executable('test-tools', 'test-tools.c', dependencies: gio_dep),
    args: [checksum, line_count, fetch, echo_server],
    suite: 'library',
    kwargs: tap_test,
  )
endif
