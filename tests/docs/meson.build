shell_test = {'protocol': 'tap', 'env': test_env, 'suite': ['docs', 'slow']}

if gtk_doc.found()
  test(
    'reference',
    generate_reference,
    args: [meson.current_build_dir() / 'reference', await_headers],
    suite: ['docs', 'slow'],
  )
endif

test('links', find_program('test-links'), kwargs: shell_test)

if tests_awaitc
  test('man-awaitc', find_program('test-man'), args: awaitc, kwargs: shell_test)
endif

if with_lab and tests_awaitc
  test('man-await-lab', find_program('test-man'), args: await_lab, kwargs: shell_test)
  test(
    'blocks',
    find_program('test-blocks'),
    args: [awaitc, await_lib, cc.cmd_array()],
    timeout: 300,
    kwargs: shell_test,
  )
endif
