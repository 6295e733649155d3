// What most sources include. The build parses it once, which saves a second or two on every file.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <condition_variable>
#include <cstring>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <thread>
#include <variant>
#include <vector>

#ifdef CCMINER_FOR_TESTS
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>
#endif
