subdir('bench')
subdir('warm')
