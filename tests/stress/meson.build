stress_sources = async_c.process(
  'actor.c',
  'places.c',
  'round.c',
  'steps-flow.c',
  'steps-tasks.c',
  'steps-threads.c',
  'test-stress.c',
)

test(
  'stress',
  executable('test-stress', stress_sources, dependencies: await_dep),
  protocol: 'tap',
  env: test_env,
  suite: 'stress',
  timeout: 600,
)

# The same under ThreadSanitizer, with a copy of the runtime. It excludes the other sanitizers.
if get_option('b_sanitize') != 'none' or meson.is_cross_build()
  subdir_done()
endif

tsan_args = ['-fsanitize=thread']
if not cc.links('int main (void) { return 0; }', args: tsan_args, name: 'ThreadSanitizer')
  subdir_done()
endif

tsan_link_args = tsan_args
foreach name : [
  'g_atomic_rc_box_release_full',
  'g_object_get_qdata',
  'g_object_set_qdata_full',
  'g_object_unref',
  'g_source_attach',
  'g_source_new',
  'sem_clockwait',
]
  tsan_link_args += '-Wl,--wrap=' + name
endforeach

tsan_headers = await_dep.partial_dependency(compile_args: true, includes: true)
tsan_dep = declare_dependency(
  compile_args: tsan_args,
  link_args: tsan_link_args,
  link_whole: static_library(
    'await-tsan',
    await_sources,
    'tsan-glib.c',
    c_args: tsan_args + '-DG_LOG_DOMAIN="Await"',
    dependencies: tsan_headers,
    override_options: ['optimization=1'],
  ),
  dependencies: [tsan_headers, gio_dep],
)

# Older sanitizers cannot start under the address randomization of newer kernels.
setarch = find_program('setarch')
stress_tsan = executable(
  'test-stress-tsan',
  stress_sources,
  dependencies: tsan_dep,
  override_options: ['optimization=1'],
)
foreach name, run : {
  'tsan-planted': [executable('test-planted', 'test-planted.c', dependencies: tsan_dep)],
  'tsan-slabs': [stress_tsan, '50000'],
  'tsan-malloc': ['env', 'AW_DEBUG=malloc', stress_tsan, '50000'],
}
  test(
    name,
    setarch,
    args: ['--addr-no-randomize', run],
    protocol: 'tap',
    env: test_env,
    suite: ['stress', 'slow'],
    timeout: 600,
  )
endforeach
