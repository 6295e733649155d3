// The staggered schedule (read staggered.cuh first) for four threads a hash, with its bookkeeping moved into
// the waits between the core's rounds.
//
// When there are so few hashes that each warp has a scheduler to itself, a turn takes as long as its chain of
// dependent instructions. Half of that time is spent waiting for the shuffles after each of the 16 rounds,
// and other instructions can run for free during those waits. So only the mix itself may be on the chain. For
// a row with the halves a and b:
//
//     round        0         1      2 ... 7     8 ... 15
//     the chain    a = core(a ^ b)              b = core(a ^ b)
//     beside it    which row send   save X      collect the row, count, prepare the next turn
//
// A hash that needs a row sits out until the row has arrived. Halfway through such a turn its words are
// masked to zero, and the core leaves zeros unchanged. Taking in the new row is then the same operation as
// taking in X in a step's last turn: an XOR with an operand that is zero in all other turns. So the chain has
// no branch and no select.
//
// Besides the members of QuadRows, a `Rows` class for this schedule has these. Each turn calls them in this
// order:
//
//     delivery()              returns the row that the last turn collected, or zeros
//     request(step, wanted)   if `wanted`, asks for the last row that was stored up to that step of the fill
//                             phase. It returns how many mixes lead from that row to the step's own
//     send()                  starts the loads for the warp's requests
//     poll()                  starts a query of which rows have arrived
//     collect(waits)          returns whether this hash's row has arrived. If so, and if the hash `waits`
//                             for it, that row is the next delivery
//
// It also has finish_loads(), which is called at the end of the launch.
#pragma once

#include "device/two_pipes.cuh"
#include "salsa/quad_rows.cuh"

namespace ccminer {

/// The `Rows` class for a scratchpad that is all on the card, where a row arrives within one turn.
template <class Core>
class CardRows : public QuadRows<Core, ShuffleExchange, PlainLoads> {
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

/// The state that one of a hash's four threads keeps from turn to turn.
class OverlappedHash {
public:
    /// `x` is the hash's X after `steps` steps. The hash starts no new step once it has done `max_steps`.
    CCM_DEVICE OverlappedHash(std::uint32_t (&x)[8], std::uint32_t steps, std::uint32_t max_steps)
        : x_(x), steps_(steps), max_steps_(max_steps), starts_step_(steps < max_steps ? kYes : 0) {
        CCM_UNROLL
        for (unsigned i = 0; i < 4; ++i) {
            a_[i] = x[i];
            core_input_[i] = x[4 + i];
        }
    }

    CCM_DEVICE std::uint32_t steps() const { return steps_; }

    // The order of these statements and fences was chosen by measuring, and is worth a sixth of the rate.
    // Without the fences the assembler delays each instruction until its result is needed, even a load.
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

    /// Leaves in `x` the hash's X after steps() steps. A step that is under way is abandoned.
    CCM_DEVICE void stop() {
        std::uint32_t row[8];
        last_result(row);
        save_new_x(row);
    }

private:
    /// The flags below are 0 or this value, so that they serve as masks, and as -1 in a sum.
    static constexpr std::uint32_t kYes = ~0U;

    /// Sets `row` to the result of the last turn's mix. That turn left the final addition undone, since its
    /// last words were still being shuffled.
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
        // The first half of a mix needs only a ^ b. So both halves of X can be XORed into a, which is ready
        // long before b.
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
    std::uint32_t mixes_left_ = ~0U;  ///< until the turn that ends the step; negative after that turn

    // These flags describe the next turn.
    std::uint32_t has_new_x_ = kYes;
    std::uint32_t starts_step_;
    std::uint32_t has_row_ = kYes;
    std::uint32_t ends_step_ = 0;
};

/// The number of mixes in a step is random. If every hash had to reach the end of a slice, the card would
/// wait for the slowest one in every launch. Instead a warp stops when its hashes have reached it on average,
/// and each hash carries its own count of steps to the next launch.
struct Overlapped : KeptRows<true> {
    template <class Rows>
    CCM_DEVICE static void read(Rows& rows, const RomixArgs& args, std::uint32_t (&x)[Rows::kWords]) {
        if (args.read.size() == 0) return;
        // Limiting how far a hash may lead also limits how far another lags, which the last launch has to
        // make up.
        const std::uint32_t max_steps = min(args.scratchpad.n, args.read.end + args.read.size() / 8);
        std::uint32_t& steps_read = args.steps_read[thread_index() / Rows::kThreadsPerHash];
        OverlappedHash hash(x, args.read.begin == 0 ? 0 : steps_read, max_steps);

        // A step takes at least one turn, so the warp need not check after each turn whether it is done.
        for (std::int32_t owed; (owed = sum_across_warp(args.read.end - hash.steps())) > 0;) {
            CCM_UNROLL_BY(1)
            for (; owed > 0; owed -= kWarpSize) hash.take_turn(rows, args.scratchpad.n);
        }
        rows.finish_loads();
        hash.stop();
        steps_read = hash.steps();
    }
};

}  // namespace ccminer
