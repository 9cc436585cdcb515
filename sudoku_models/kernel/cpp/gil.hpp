// Letting other Python threads run while the kernel works.
#pragma once

#include <Python.h>

#include <chrono>
#include <memory>
#include <thread>

namespace kernel {

// Releases the GIL for as long as it lives.
class WithoutGil {
public:
    WithoutGil() = default;
    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;
    ~WithoutGil() { take_back(thread_); }

private:
    // Python, as it ends, unwinds a daemon thread that asks for the GIL. To unwind through the
    // bindings would abort the process, so such a thread stops here instead.
    [[gnu::noinline]] static void take_back(PyThreadState* thread) {
        const auto sleep_for_ever = [](PyThreadState*) {
            while (true) {
                std::this_thread::sleep_for(std::chrono::hours(1));
            }
        };
        std::unique_ptr<PyThreadState, decltype(sleep_for_ever)> if_unwound(thread, sleep_for_ever);
        PyEval_RestoreThread(thread);
        static_cast<void>(if_unwound.release());
    }

    PyThreadState* thread_ = PyEval_SaveThread();
};

}  // namespace kernel
