// command: emit
// flags: --llvm --memory-limit=1M
// status: 1
memref.global @ones : memref<4000000000xi8> = dense<1>
// ----- errors -----
mica: error: stopped at the memory limit of 1048576 bytes
