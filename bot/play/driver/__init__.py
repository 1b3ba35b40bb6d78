"""All the input and output of play: the device, the clock, the threads, the reader and the word lists."""
