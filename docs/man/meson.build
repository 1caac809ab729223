if get_option('compiler')
  install_man('awaitc.1')
endif

if with_lab
  install_man('await-lab.1')
endif
