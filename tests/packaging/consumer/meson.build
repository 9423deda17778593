project('consumer', 'c')

executable('quickstart', 'quickstart.c', dependencies: dependency('rtcblas'))
executable('nrm2', 'nrm2.c', dependencies: dependency('rtcblas-rocblas'))
executable('her2', 'her2.c', dependencies: dependency('rtcblas-hipblas'))
