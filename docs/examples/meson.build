checksum = executable('checksum', async_c.process('checksum.c'), dependencies: await_dep)

line_count = executable(
  'line-count',
  async_c.process('lines/line-count.c'),
  'lines/main.c',
  dependencies: await_dep,
)

echo_dep = declare_dependency(
  link_with: static_library('echo', async_c.process('echo/echo.c'), dependencies: await_dep),
  include_directories: 'echo',
  dependencies: await_dep,
)
echo_server = executable('echo-server', async_c.process('echo/main.c'), dependencies: echo_dep)

if get_option('lab')
  soup_dep = dependency('libsoup-3.0')
  fetch = executable('fetch', async_c.process('fetch.c'), dependencies: [await_dep, soup_dep])

  subdir('viewer')
endif
