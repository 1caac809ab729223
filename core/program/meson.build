program_sources = files('lab-diagnostic.c', 'lab-document.c', 'lab-toolchain.c')
foreach name : ['lab-file', 'lab-janitor', 'lab-process', 'lab-program']
  program_sources += custom_target(
    input: name + '.c',
    output: name + '.aw.c',
    depfile: name + '.aw.d',
    command: [awaitc, '--meson', '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
  )
endforeach

program_dependencies = [await_dep, trace_dep, dependency('gio-unix-2.0')]

program_dep = declare_dependency(
  link_with: static_library('lab-program', program_sources, dependencies: program_dependencies),
  include_directories: '.',
  dependencies: program_dependencies,
)
