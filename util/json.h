// JSON values for the whole program. jansson does the work and stays out of this header.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

struct json_t;

namespace ccminer::json {

/// Thrown for a text that is not valid JSON. what() gives the cause. It never quotes the text, which may hold
/// a password.
struct ParseError : std::runtime_error {
    explicit ParseError(const std::string& cause, int line_number = 1, std::size_t bytes_read = 0)
        : std::runtime_error(cause), line(line_number), position(bytes_read) {}
    int line;              ///< Counted from 1.
    std::size_t position;  ///< The offset of the byte after the token that was refused.
};

struct ParseOptions {
    int max_depth = 32;  ///< How deeply arrays and objects may be nested.
    bool refuse_duplicate_keys = false;
};

struct Member;

/// A reference-counted JSON value. Its copies refer to the same array or object, and must all stay on one
/// thread. Reading never throws: a missing item or member reads as null, so
/// `reply["error"]["code"].as_integer()` is safe on any reply.
class Value {
public:
    Value() = default;  ///< Makes JSON's null.
    Value(std::nullptr_t) {}
    Value(bool flag);
    /// An infinity or NaN becomes null.
    Value(double number);
    /// Bytes that are not UTF-8 become U+FFFD.
    Value(std::string_view text);
    Value(const std::string& text) : Value(std::string_view(text)) {}
    Value(const char* text) : Value(std::string_view(text)) {}
    /// A number of 2^63 or more is stored as a double.
    template <std::integral Integer>
    Value(Integer number)
        : Value(number > 0 && static_cast<std::uint64_t>(number) > INT64_MAX
                    ? Value(static_cast<double>(number))
                    : from_integer(static_cast<std::int64_t>(number))) {}
    template <class T>
    Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}

    Value(const Value& other) noexcept;
    Value(Value&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
    Value& operator=(Value other) noexcept;
    ~Value();

    [[nodiscard]] bool is_null() const;
    [[nodiscard]] bool is_array() const;
    [[nodiscard]] bool is_object() const;

    // Each as_...() method returns `std::nullopt` if the value has another type.
    [[nodiscard]] std::optional<bool> as_bool() const;
    /// Also accepts a whole number that is written with a fraction, such as 4.0.
    [[nodiscard]] std::optional<std::int64_t> as_integer() const;
    [[nodiscard]] std::optional<double> as_number() const;
    /// The view is valid as long as this value exists, or the array or object that holds it.
    [[nodiscard]] std::optional<std::string_view> as_string() const;

    /// Returns the number of an array's items or an object's members, and 0 for any other value.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] bool contains(std::string_view key) const;
    [[nodiscard]] Value operator[](std::string_view key) const;
    [[nodiscard]] Value operator[](std::size_t index) const;
    /// Returns an array's items. The list is empty for any other value.
    [[nodiscard]] std::vector<Value> items() const;
    /// Returns an object's members, in the order in which they were parsed or set. The list is empty for any
    /// other value.
    [[nodiscard]] std::vector<Member> members() const;

    /// set() needs an object and push() an array. Both throw std::logic_error on any other value.
    Value& set(std::string_view key, const Value& value);
    Value& push(const Value& value);

    /// Returns the JSON text: on one line, or else indented by `indent` spaces for each level. A double keeps
    /// 15 significant digits.
    [[nodiscard]] std::string dump(int indent = 0) const;

    /// Two values are equal if their types and contents are. So 1 is not "1".
    bool operator==(const Value& other) const;

private:
    friend Value array(std::initializer_list<Value> items);
    friend Value object(std::initializer_list<Member> members);
    friend Value parse(std::string_view text, const ParseOptions& options);

    /// Takes over the caller's reference. Throws OutOfMemory if `handle` is null.
    static Value adopt(json_t* handle);
    /// Takes a reference of its own. A null `handle` gives JSON's null.
    static Value refer_to(json_t* handle);
    static Value from_integer(std::int64_t number);
    [[nodiscard]] json_t* handle() const;

    json_t* handle_ = nullptr;
};

struct Member {
    std::string key;
    Value value;
};

/// Makes an array, as in `array({1, "two"})`.
[[nodiscard]] Value array(std::initializer_list<Value> items = {});
/// Makes an object, as in `object({{"id", 1}, {"params", array()}})`.
[[nodiscard]] Value object(std::initializer_list<Member> members = {});

/// Parses one JSON value of any type. Throws ParseError or OutOfMemory.
[[nodiscard]] Value parse(std::string_view text, const ParseOptions& options = {});

}  // namespace ccminer::json
