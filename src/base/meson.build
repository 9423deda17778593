sources += files(
  'buffer.c',
  'error.c',
  'hash.c',
  'log.c',
  'settings.c',
)
