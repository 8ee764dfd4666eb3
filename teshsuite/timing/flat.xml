<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <!-- The textbook model: α = 10 us between any two hosts, β = 1 ns a byte, and nothing else. -->
  <config>
    <prop id="smpi/bw-factor" value="0:1"/>
    <prop id="smpi/lat-factor" value="0:1"/>
    <prop id="network/crosstraffic" value="0"/>
  </config>
  <zone id="machines" routing="Full">
    <cluster id="switch" prefix="s" suffix="" radical="0-7" speed="1Gf" bw="1GBps" lat="5us"/>
    <!-- The same, but all messages share one backbone that is no wider than a link. -->
    <cluster id="bus" prefix="t" suffix="" radical="0-7" speed="1Gf" bw="1GBps" lat="5us" bb_bw="1GBps" bb_lat="0us"/>
  </zone>
</platform>
