// The staggered schedule (read staggered.cuh first) for four threads a hash, with its bookkeeping moved into
// the waits between the core's rounds.
//
// With so few hashes that a warp has a scheduler to itself, a turn takes as long as its chain of dependent
// instructions. Half of that is spent waiting for the shuffles after each of the 16 rounds, and whatever else
// runs then is free. So nothing but the mix may be on the chain. For a row with the halves a and b:
//
//     round        0         1      2 ... 7     8 ... 15
//     the chain    a = core(a ^ b)              b = core(a ^ b)
//     beside it    which row send   save X      collect the row, count, prepare the next turn
//
// A hash that needs a row sits out until it has come. Halfway through such a turn its words are masked to
// zero, which the core leaves zero. Taking the new row is then the same as taking X in a step's last turn: a
// XOR with an operand that is zero in all other turns, so the chain has no choice to make.
//
// Beside QuadRows' members, a `Rows` class for this schedule has these, which each turn calls in this order:
//
//     delivery()              the row that the last turn collected, or zeros
//     request(step, wanted)   if wanted, asks for the last row that was kept up to that step of the first
//                             phase. Returns how many mixes lead from that row to the step's own
//     send()                  starts the warp's requests on their way
//     poll()                  asks which rows have come
//     collect(waits)          whether this hash's has; if it waits for one, that is the next delivery
//
// and finish_loads(), for the end of the launch.
#pragma once

#include "device/two_pipes.cuh"
#include "salsa/quad_rows.cuh"

namespace ccminer {

/// Rows on the card, which take less than a turn to come.
template <class Core>
class PromptRows : public QuadRows<Core, ShuffleExchange, PlainLoads> {
    using Quads = QuadRows<Core, ShuffleExchange, PlainLoads>;

public:
    using Quads::Quads;

    CCM_DEVICE const std::uint32_t* delivery() const { return delivery_; }

    CCM_DEVICE std::uint32_t request(std::uint32_t step, bool wanted) {
        const std::uint32_t kept = this->scratchpad_.by_gap.divide(step);
        is_wanted_ = wanted;
        piece_ = this->place_.in_row(kept);
        return step - kept * this->scratchpad_.gap;
    }

    CCM_DEVICE void send() {
        clear_words(delivery_);
        load_global_if(is_wanted_, delivery_, piece_);
        load_global_if(is_wanted_, delivery_ + 4, piece_ + 4);
    }

    CCM_DEVICE static void poll() {}
    CCM_DEVICE static bool collect(bool /*waits*/) { return true; }
    CCM_DEVICE static void finish_loads() {}

private:
    std::uint32_t delivery_[Quads::kWords] = {};
    bool is_wanted_ = false;
    const uint4* piece_ = nullptr;
};

/// One thread's part of a hash, between turns.
class OverlappedHash {
public:
    /// `x` is the hash's X after `steps` steps. It starts no step beyond `max_steps`.
    CCM_DEVICE OverlappedHash(std::uint32_t (&x)[8], std::uint32_t steps, std::uint32_t max_steps)
        : x_(x), steps_(steps), max_steps_(max_steps), starts_step_(steps < max_steps ? kYes : 0) {
        CCM_UNROLL
        for (unsigned i = 0; i < 4; ++i) {
            a_[i] = x[i];
            core_input_[i] = x[4 + i];
        }
    }

    CCM_DEVICE std::uint32_t steps() const { return steps_; }

    // The order of the statements and the fences were chosen by measuring, and are worth a sixth of the
    // rate. Left to itself the assembler puts everything off until its result is needed, even a load.
    template <class Rows>
    CCM_DEVICE void take_turn(Rows& rows, std::uint32_t n) {
        std::uint32_t row[8];
        std::uint32_t b[4];
        last_result(row);
        start_first_half(row, rows.delivery(), b);
        const std::uint32_t index = rows.index_word(row);
        rows.template rounds<0, 1>(core_, hidden_zero);
        const std::uint32_t mixes = rows.request(index & (n - 1), starts_step_ != 0);
        scheduling_fence();
        rows.template rounds<1, 2>(core_, hidden_zero);
        rows.send();
        scheduling_fence();

        rows.template rounds<2, 3>(core_, hidden_zero);
        if (starts_step_ != 0) has_row_ = 0;
        mixes_left_ = starts_step_ != 0 ? mixes : mixes_left_ + has_row_;
        rows.template rounds<3, 4>(core_, hidden_zero);
        save_new_x(row);
        scheduling_fence();
        rows.template rounds<4, 6>(core_, hidden_zero);
        scheduling_fence();
        rows.template rounds<6, kCoreRounds>(core_, hidden_zero);

        start_second_half(b);
        rows.template rounds<0, 2>(core_, hidden_zero);
        rows.poll();
        rows.template rounds<2, 4>(core_, hidden_zero);
        plan_next_turn(rows.collect(has_row_ == 0));
        rows.template rounds<4, kCoreRounds>(core_, hidden_zero);
    }

    /// Leaves X as it is after steps(). A step that is under way is given up.
    CCM_DEVICE void stop() {
        std::uint32_t row[8];
        last_result(row);
        save_new_x(row);
    }

private:
    /// Flags are 0 or this, so that they serve as masks, and as -1 in a sum.
    static constexpr std::uint32_t kYes = ~0U;

    /// The last turn left this addition over, since its last words were still changing hands.
    CCM_DEVICE void last_result(std::uint32_t (&row)[8]) const {
        CCM_UNROLL
        for (unsigned i = 0; i < 4; ++i) {
            row[i] = a_[i];
            row[4 + i] = add_three(core_input_[i], core_[i], hidden_zero);
        }
    }

    CCM_DEVICE void start_first_half(const std::uint32_t (&row)[8], const std::uint32_t* delivery,
                                     std::uint32_t (&b)[4]) {
        CCM_UNROLL
        for (unsigned i = 0; i < 4; ++i) {
            core_[i] = core_input_[i] = row[4 + i] ^ lop3_xor(row[i], delivery[i], delivery[4 + i]);
            b[i] = row[4 + i] ^ delivery[4 + i];
        }
    }

    CCM_DEVICE void save_new_x(const std::uint32_t (&row)[8]) {
        CCM_UNROLL
        for (unsigned i = 0; i < 8; ++i) move_if(has_new_x_ != 0, x_[i], row[i], hidden_factors.one);
    }

    CCM_DEVICE void start_second_half(const std::uint32_t (&b)[4]) {
        CCM_UNROLL
        for (unsigned i = 0; i < 4; ++i) {
            a_[i] = core_input_[i] + core_[i];
            core_[i] = core_input_[i] =
                lop3_xor_and(a_[i], lop3_and_xor(x_[4 + i], ends_step_, b[i]), has_row_);
        }
    }

    CCM_DEVICE void plan_next_turn(bool row_has_come) {
        const std::uint32_t had_row = has_row_;
        if (row_has_come) has_row_ = kYes;
        has_new_x_ = ends_step_;
        steps_ -= has_new_x_;
        starts_step_ = steps_ < max_steps_ ? has_new_x_ : 0;
        ends_step_ = mixes_left_ == 0 ? has_row_ : 0;
        // The first half needs only a ^ b, so both halves of X can go into a, which is ready long before b.
        CCM_UNROLL
        for (unsigned i = 0; i < 4; ++i)
            a_[i] = lop3_and_xor(a_[i], had_row, lop3_xor_and(x_[i], x_[4 + i], ends_step_));
    }

    std::uint32_t (&x_)[8];
    std::uint32_t a_[4];
    std::uint32_t core_input_[4];
    std::uint32_t core_[4] = {};  ///< the words that the rounds work on

    std::uint32_t steps_;
    std::uint32_t max_steps_;
    std::uint32_t mixes_left_ = ~0U;  ///< before the turn that ends the step; below 0 when it is done

    // What the next turn finds, or does.
    std::uint32_t has_new_x_ = kYes;
    std::uint32_t starts_step_;
    std::uint32_t has_row_ = kYes;
    std::uint32_t ends_step_ = 0;
};

/// Steps differ in length by chance. If every hash had to reach the end of a slice, the card would wait for
/// its unluckiest one in every launch. Instead a warp stops when its hashes have got there on average, and
/// each carries its own count to the next launch.
struct Overlapped : KeptRows<true> {
    template <class Rows>
    CCM_DEVICE static void read(Rows& rows, const RomixArgs& args, std::uint32_t (&x)[Rows::kWords]) {
        if (args.read.size() == 0) return;
        // Bounding the lead also bounds the lag, which the last launch has to make up.
        const std::uint32_t max_steps = min(args.scratchpad.n, args.read.end + args.read.size() / 8);
        std::uint32_t& steps_read = args.steps_read[thread_index() / Rows::kThreadsPerHash];
        OverlappedHash hash(x, args.read.begin == 0 ? 0 : steps_read, max_steps);

        // A step takes at least a turn, so the warp need not ask after each one whether it is done.
        for (std::int32_t owed; (owed = sum_across_warp(args.read.end - hash.steps())) > 0;) {
            CCM_UNROLL_BY(1)
            for (; owed > 0; owed -= kLanes) hash.take_turn(rows, args.scratchpad.n);
        }
        rows.finish_loads();
        hash.stop();
        steps_read = hash.steps();
    }
};

}  // namespace ccminer
