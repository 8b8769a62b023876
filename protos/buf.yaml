version: v2
lint:
  use: [STANDARD, COMMENTS]
  # protoc takes a stub's import path from the folder, and the SDK must not import `eddyline`.
  except: [PACKAGE_DIRECTORY_MATCH]
