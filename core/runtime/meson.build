await_headers = files(
  'aw-async-result.h',
  'aw-awaiter.h',
  'aw-cancellable.h',
  'aw-channel.h',
  'aw-context.h',
  'aw-delay.h',
  'aw-each.h',
  'aw-fd.h',
  'aw-frame.h',
  'aw-generated.h',
  'aw-group.h',
  'aw-iterator.h',
  'aw-language.h',
  'aw-local.h',
  'aw-loop.h',
  'aw-progress.h',
  'aw-promise.h',
  'aw-race.h',
  'aw-semaphore.h',
  'aw-signal.h',
  'aw-task.h',
  'aw-timeout.h',
  'aw-trace.h',
  'aw-types.h',
  'aw-when-all.h',
  'aw-yield.h',
  'await.h',
)

await_sources = files(
  'aw-async-result.c',
  'aw-awaiter.c',
  'aw-block-on.c',
  'aw-cancellable.c',
  'aw-chain.c',
  'aw-channel.c',
  'aw-context.c',
  'aw-continuation.c',
  'aw-debug.c',
  'aw-delay.c',
  'aw-each.c',
  'aw-fd.c',
  'aw-gio.c',
  'aw-group.c',
  'aw-home.c',
  'aw-iterator.c',
  'aw-job.c',
  'aw-lifetime.c',
  'aw-local.c',
  'aw-loop.c',
  'aw-main-context.c',
  'aw-memory.c',
  'aw-owner.c',
  'aw-pool.c',
  'aw-progress.c',
  'aw-promise.c',
  'aw-race.c',
  'aw-route.c',
  'aw-semaphore.c',
  'aw-service.c',
  'aw-signal.c',
  'aw-slabs.c',
  'aw-spin.c',
  'aw-task-block.c',
  'aw-task-completion.c',
  'aw-task-result.c',
  'aw-task.c',
  'aw-thread.c',
  'aw-ticket.c',
  'aw-timeout.c',
  'aw-timer-heap.c',
  'aw-timer.c',
  'aw-trace-file-format.c',
  'aw-trace-file.c',
  'aw-trace.c',
  'aw-tracer.c',
  'aw-variables.c',
  'aw-wait.c',
  'aw-when-all.c',
  'aw-yield.c',
)

# The hot paths cross several small files. Only GCC's plain linker setup is sure to have the plugin.
await_lto = []
if (
  cc.get_id() == 'gcc'
  and get_option('optimization') in ['2', '3']
  and get_option('default_library') == 'shared'
)
  await_lto = ['-flto=auto']
endif

await_lib = library(
  'await-1',
  await_sources,
  c_args: await_lto + ['-DG_LOG_DOMAIN="Await"'] + cc.get_supported_arguments(
    '-fno-semantic-interposition',
    '-fno-plt',
    '-mprfchw',
  ),
  link_args: await_lto + cc.get_supported_link_arguments(
    '-Wl,-Bsymbolic-functions',
    # Its threads outlive any dlclose().
    '-Wl,-z,nodelete',
  ),
  dependencies: [gio_dep, dependency('threads')],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)

install_headers(await_headers, subdir: 'await-1')

import('pkgconfig').generate(
  await_lib,
  name: 'await-1',
  description: 'async and await for C, on the GLib main loop',
  subdirs: 'await-1',
  requires: gio_dep,
)

await_dep = declare_dependency(
  link_with: await_lib,
  include_directories: '.',
  dependencies: gio_dep,
)
meson.override_dependency('await-1', await_dep)
