// Holds up each thread that signals others, and ends the program if a mutex is destroyed while it is locked.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

int pthread_cond_broadcast(pthread_cond_t *condition) {
	int (*broadcast)(pthread_cond_t *) = dlsym(RTLD_NEXT, "pthread_cond_broadcast");
	usleep(300);
	return broadcast(condition);
}

int pthread_mutex_destroy(pthread_mutex_t *mutex) {
	int (*destroy)(pthread_mutex_t *) = dlsym(RTLD_NEXT, "pthread_mutex_destroy");
	if (destroy(mutex) != 0) {
		fputs("a locked mutex was destroyed\n", stderr);
		_exit(1);
	}
	return 0;
}
