generate_reference = find_program('generate')
gtk_doc = find_program('gtkdoc-scan', required: get_option('gtk_doc'))

custom_target(
  input: await_headers,
  output: 'await',
  command: [generate_reference, '@OUTPUT@', '@INPUT@'],
  install: get_option('gtk_doc'),
  install_dir: get_option('datadir') / 'gtk-doc/html',
)
