subdir('lessons')

course_lib = static_library(
  'lab-course',
  'lab-course.c',
  lesson_sources,
  lesson_texts,
  include_directories: 'lessons',
  dependencies: [lesson_dep, adwaita_dep],
)

# Linked whole, as nothing names the resources.
course_dep = declare_dependency(
  link_whole: course_lib,
  include_directories: '.',
  dependencies: [lesson_dep, adwaita_dep],
)

terminal_dep = declare_dependency(
  link_with: static_library(
    'lab-terminal',
    'lab-data.c',
    'lab-interrupt.c',
    'lab-terminal.c',
    dependencies: [data_dep, lesson_dep, program_dep],
  ),
  dependencies: [course_dep, data_dep, program_dep],
)

# Under any prefix, they find the library that was installed with them.
lab_rpath = '$ORIGIN/..' / get_option('libdir')

await_lab = executable(
  'await-lab',
  'lab-application.c',
  'lab-options.c',
  'main.c',
  dependencies: [terminal_dep, ui_dep],
  install: true,
  install_rpath: lab_rpath,
)

lab_host = executable(
  'await-lab-host',
  'host.c',
  dependencies: [terminal_dep, dependency('dl')],
  export_dynamic: true,
  install: true,
  install_rpath: lab_rpath,
  install_dir: get_option('libexecdir'),
)

# What the user's own code is compiled with. It may use the libraries that the host has loaded.

lab_datadir = datadir / 'await-lab'
install_data(lesson_api, lesson_headers, install_dir: lab_datadir / 'include')

flags = ['-D_GNU_SOURCE', '-fPIC', '-O2', '-Wall', '-Werror=implicit-function-declaration']
flags += run_command(
  find_program('pkg-config'),
  '--cflags',
  'libadwaita-1',
  'gio-unix-2.0',
  check: true,
).stdout().split()

configure_file(
  input: 'toolchain.ini.in',
  output: 'toolchain-uninstalled.ini',
  configuration: {
    'AWAITC': awaitc.full_path(),
    'HOST': lab_host.name(),
    'INCLUDES': ';'.join(
      meson.project_source_root() / 'core/runtime',
      meson.project_source_root() / 'core/lesson',
      meson.current_source_dir() / 'lessons',
    ),
    'FLAGS': ';'.join(flags),
  },
)

to_prefix = ''
foreach folder : lab_datadir.split('/')
  to_prefix += '../'
endforeach
if lab_datadir.startswith('/')
  to_prefix = get_option('prefix')
endif

configure_file(
  input: 'toolchain.ini.in',
  output: 'toolchain.ini',
  configuration: {
    'AWAITC': to_prefix / get_option('bindir') / 'awaitc',
    'HOST': to_prefix / get_option('libexecdir') / lab_host.name(),
    'INCLUDES': ';'.join(to_prefix / get_option('includedir') / 'await-1', 'include'),
    'FLAGS': ';'.join(flags),
  },
  install_dir: lab_datadir,
)
