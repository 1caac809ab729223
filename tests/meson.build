test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'gc-friendly',
  'G_SLICE': 'always-malloc',
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
})

tap_test = {'protocol': 'tap', 'env': test_env, 'timeout': 120}

# Tests that run awaitc need this build's own, and to run what it makes.
tests_awaitc = get_option('compiler') and not meson.is_cross_build()

subdir('helpers')
subdir('compiler')
subdir('model')
subdir('dotnet')
subdir('stress')
subdir('docs')
subdir('install')

if get_option('lab')
  on_display = find_program('on-display')

  subdir('app')
  subdir('lessons')
  subdir('program')
  subdir('ui')
  subdir('trace')
endif

subdir('library')
subdir('runtime')
subdir('bench')
