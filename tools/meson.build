subdir('warm')
