// jemalloc reads its settings from this symbol. Like small blocks, large ones stay for three seconds
// after they are freed, so that the next sort or filter need not get its memory from the system again.
// A thread of jemalloc's then gives them back, even while the program is idle.
extern "C" {
// NOLINTNEXTLINE(readability-identifier-naming)
const char* malloc_conf = "oversize_threshold:0,dirty_decay_ms:3000,background_thread:true";
}
