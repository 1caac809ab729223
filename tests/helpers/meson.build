# That compiles faster, and no tail call hides a stack that grows. The library keeps the build's level.
unoptimized = ['optimization=0']

helpers_dep = declare_dependency(
  link_with: static_library(
    'helpers',
    async_c.process('helpers.c'),
    override_options: unoptimized,
    dependencies: await_dep,
  ),
  include_directories: '.',
  dependencies: await_dep,
)

clock_dep = declare_dependency(sources: 'clock.c', include_directories: '.')
