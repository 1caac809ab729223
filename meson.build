project(
  'await-lab',
  'c',
  version: '0.1.0',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

cc = meson.get_compiler('c')

# A project that embeds us wants only the library and awaitc.
with_lab = get_option('lab') and not meson.is_subproject()
with_tests = get_option('tests') and not meson.is_subproject()

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  # Callbacks have the parameters that their caller dictates.
  '-Wno-unused-parameter',
  '-Wmissing-prototypes',
  language: 'c',
)

gio_dep = dependency('gio-2.0', version: '>= 2.74')

subdir('core/runtime')
subdir('core/compiler')

if with_lab
  gnome = import('gnome')
  i18n = import('i18n')

  adwaita_dep = declare_dependency(
    compile_args: [
      '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
      '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
    ],
    dependencies: [
      dependency('gtk4', version: '>= 4.8'),
      dependency('libadwaita-1', version: '>= 1.2'),
    ],
  )

  subdir('core/trace')
  subdir('core/lesson')
  subdir('core/program')
  subdir('data')
  subdir('ui')
  subdir('app')
endif

subdir('docs/man')
subdir('docs/reference')

if with_tests
  subdir('docs/examples')
  subdir('tests')
endif
