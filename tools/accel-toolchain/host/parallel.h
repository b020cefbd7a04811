// Threads over pthreads: <thread> and <mutex> would add to every user's one-time compile.
#pragma once

#include <pthread.h>

#include <cstddef>
#include <functional>

namespace accel::host {

// Calls job(0) to job(count - 1) side by side, then rethrows the first exception, if any.
void side_by_side(std::size_t count, const std::function<void(std::size_t)>& job);

struct Mutex {
  pthread_mutex_t handle = PTHREAD_MUTEX_INITIALIZER;
};

class Lock {
 public:
  explicit Lock(Mutex& mutex) : mutex_(mutex) { pthread_mutex_lock(&mutex_.handle); }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() { pthread_mutex_unlock(&mutex_.handle); }

 private:
  Mutex& mutex_;
};

}  // namespace accel::host
