if gtk_doc.found()
  test(
    'reference',
    generate_reference,
    args: [meson.current_build_dir() / 'reference', await_headers],
    suite: 'docs',
  )
endif
