app_id = 'org.awaitlab.AwaitLab'
datadir = get_option('datadir')

config = configuration_data()
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('LAB_APP_ID', app_id)
config.set_quoted('LAB_VERSION', meson.project_version())
config.set_quoted('LAB_LOCALE_FOLDER', get_option('localedir'))
config.set_quoted('LAB_DATA_FOLDER', datadir)
configure_file(output: 'lab-config.h', configuration: config)

data_dep = declare_dependency(include_directories: '.')

subdir('po')

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: 'po',
  install: true,
  install_dir: datadir / 'applications',
)

metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: 'po',
  install: true,
  install_dir: datadir / 'metainfo',
)

install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')

schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')
gnome.post_install(glib_compile_schemas: true)
