#include "host/parallel.h"

#include <exception>

namespace accel::host {
namespace {

// Enough that hung tools wait out their deadline together, and few enough for the open-file limit.
constexpr std::size_t most_threads = 32;

struct Queue {
  const std::function<void(std::size_t)>& job;
  std::size_t count;
  std::size_t next = 0;
  std::exception_ptr failure{};
  Mutex mutex{};

  std::size_t take() {
    const Lock lock(mutex);
    return next++;
  }
};

void* work_through(void* shared) {
  Queue& queue = *static_cast<Queue*>(shared);
  for (std::size_t index = queue.take(); index < queue.count; index = queue.take()) {
    try {
      queue.job(index);
    } catch (...) {
      const Lock lock(queue.mutex);
      if (!queue.failure) queue.failure = std::current_exception();
    }
  }
  return nullptr;
}

}  // namespace

void side_by_side(std::size_t count, const std::function<void(std::size_t)>& job) {
  Queue queue{job, count};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  // The default of 8 MiB each would count against a cap on memory.
  pthread_attr_setstacksize(&attributes, std::size_t{1} << 20);
  pthread_t threads[most_threads];
  std::size_t started = 0;
  while (started + 1 < count && started < most_threads &&
         pthread_create(&threads[started], &attributes, work_through, &queue) == 0) {
    ++started;
  }
  pthread_attr_destroy(&attributes);
  work_through(&queue);
  while (started > 0) pthread_join(threads[--started], nullptr);
  if (queue.failure) std::rethrow_exception(queue.failure);
}

}  // namespace accel::host
