quickstart = executable('quickstart', 'quickstart.c', dependencies: rtcblas_dep)
