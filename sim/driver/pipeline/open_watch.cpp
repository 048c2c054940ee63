#include "sim/driver/pipeline/open_watch.h"

#include <sys/inotify.h>
#include <unistd.h>

#include "sim/base/inputs.h"

namespace ascsim {

OpenWatch::~OpenWatch() {
    if (events_ >= 0) close(events_);
}

void OpenWatch::add(const std::filesystem::path& file) {
    if (events_ < 0) events_ = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    files_[inotify_add_watch(events_, file.c_str(), IN_OPEN | IN_ONESHOT)] = file;
}

bool OpenWatch::note_opened() {
    // An event for a file, unlike one for a folder, has no name after it.
    for (inotify_event event{}; read(events_, &event, sizeof event) > 0;) {
        if ((event.mask & IN_OPEN) != 0) note_input(files_[event.wd]);
    }
    return !files_.contains(-1);
}

}  // namespace ascsim
