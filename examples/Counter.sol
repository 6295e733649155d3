// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

/// A small contract to try a salt search on. Counter.json beside it is the artifact that `forge build` made of it.
contract Counter {
    uint256 public count;

    function increment() external {
        count += 1;
    }
}
