import signal

# A background job inherits an ignored Ctrl-C and passes that on, so the tests that interrupt a process would hang.
signal.signal(signal.SIGINT, signal.default_int_handler)
