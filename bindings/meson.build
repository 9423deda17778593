subdir('fortran')
