awaitc_sources = files(
  'annotate.c',
  'attributes.c',
  'check-declarations.c',
  'check-forms.c',
  'check-pointers.c',
  'check-start.c',
  'check-suspension.c',
  'check.c',
  'cleanups.c',
  'command.c',
  'diagnostics.c',
  'emit.c',
  'frame.c',
  'function.c',
  'generate.c',
  'includes.c',
  'launch.c',
  'lexer.c',
  'loans.c',
  'lower-await.c',
  'lower-declaration.c',
  'lower-expression.c',
  'lower-in-place.c',
  'lower-statement.c',
  'lower.c',
  'machine.c',
  'main.c',
  'meson-glue.c',
  'node.c',
  'outline.c',
  'output.c',
  'parse-errors.c',
  'parse-input.c',
  'parse.c',
  'pins.c',
  'process.c',
  'regions.c',
  'scopes.c',
  'shortcut.c',
  'source.c',
  'splice.c',
  'survey.c',
  'tokenize.c',
  'translate.c',
  'tree.c',
  'types.c',
  'unit.c',
)

# A cross build needs an awaitc that runs here: the one that its cross file names, or one of its own.
is_cross = meson.is_cross_build()
awaitc = disabler()
if is_cross or not get_option('compiler')
  awaitc = find_program('awaitc', required: false, disabler: true)
endif

if get_option('compiler') and is_disabler(awaitc)
  llvm_config_names = [get_option('llvm_config')]
  if llvm_config_names == ['']
    llvm_config_names = ['llvm-config']
    foreach age : range(17)
      llvm_config_names += 'llvm-config-@0@'.format(30 - age)
    endforeach
  endif
  llvm_config = find_program(llvm_config_names, native: true, version: '>= 14')
  llvm_libdir = run_command(llvm_config, '--libdir', check: true).stdout().strip()
  llvm_includedir = run_command(llvm_config, '--includedir', check: true).stdout().strip()

  add_languages('c', native: true)
  awaitc = executable(
    'awaitc',
    awaitc_sources,
    c_args: ['-D_GNU_SOURCE', '-Wno-unused-parameter', '-DVERSION="@0@"'.format(meson.project_version())],
    include_directories: include_directories(llvm_includedir, is_system: true),
    dependencies: [
      dependency('glib-2.0', version: '>= 2.74', native: is_cross),
      meson.get_compiler('c', native: is_cross).find_library('clang', dirs: llvm_libdir),
    ],
    native: is_cross,
    install: not is_cross,
    install_rpath: llvm_libdir,
  )
  meson.override_find_program('awaitc', awaitc)
endif

assert(
  not (is_disabler(awaitc) and get_option('lab')),
  'The Lab needs awaitc: give -Dcompiler=true or -Dlab=false, or put an awaitc on the PATH',
)

# A target lists its async sources as async_c.process('a.c', 'b.c').
async_c = generator(
  awaitc,
  arguments: ['--meson', '@INPUT@', '@OUTPUT@', '@DEPFILE@'],
  output: '@BASENAME@.aw.c',
  depfile: '@BASENAME@.aw.d',
)
