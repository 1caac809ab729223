# Models of the runtime's lock-free hand-overs, for the model checker spin.
spin = find_program('spin', required: false, disabler: true, native: true)

models = [
  'each',
  'gio',
  'iterator',
  'main-context',
  'main-timer',
  'pool',
  'references',
  'sleeper',
  'task',
  'ticket',
  'timer',
  'wait',
]

foreach name : models
  test(
    'model-' + name,
    find_program('check'),
    args: [files(name + '.pml'), spin.full_path()],
    protocol: 'tap',
    env: test_env,
    suite: ['model', 'slow'],
    timeout: 120,
  )
endforeach
