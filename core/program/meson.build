program_dependencies = [trace_dep, dependency('gio-unix-2.0')]

program_dep = declare_dependency(
  link_with: static_library(
    'lab-program',
    'lab-diagnostic.c',
    'lab-document.c',
    'lab-process.c',
    'lab-program.c',
    'lab-toolchain.c',
    dependencies: program_dependencies,
  ),
  include_directories: '.',
  dependencies: program_dependencies,
)
