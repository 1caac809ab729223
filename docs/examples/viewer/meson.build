viewer_deps = [await_dep, dependency('gtk4', version: '>= 4.8')]
viewer_args = '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8'

viewer_dep = declare_dependency(
  link_whole: static_library(
    'viewer',
    async_c.process('load.c', 'window.c'),
    'load-callbacks.c',
    'text.c',
    gnome.compile_resources('viewer-resources', 'viewer.gresource.xml'),
    c_args: viewer_args,
    dependencies: viewer_deps,
  ),
  compile_args: viewer_args,
  include_directories: '.',
  dependencies: viewer_deps,
)

executable('viewer', async_c.process('main.c'), dependencies: viewer_dep)
