# These use the library as plain C does.
plain = ['context', 'loop', 'pool', 'task']

foreach name : plain + ['await', 'block', 'debug', 'faults', 'interleavings', 'memory', 'timer', 'trace']
  source = 'test-@0@.c'.format(name)
  program = executable(
    'test-' + name,
    name in plain ? source : async_c.process(source),
    dependencies: [helpers_dep, name == 'timer' ? clock_dep : []],
    override_options: unoptimized,
  )
  test(name, program, suite: 'runtime', kwargs: tap_test)
endforeach
