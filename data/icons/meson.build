icon_resources = gnome.compile_resources('icon-resources', 'icons.gresource.xml', c_name: 'dio_icons')

hicolor = get_option('datadir') / 'icons' / 'hicolor'
install_data('scalable/apps' / app_id + '.svg', install_dir: hicolor / 'scalable/apps')
install_data('symbolic/apps' / app_id + '-symbolic.svg', install_dir: hicolor / 'symbolic/apps')
