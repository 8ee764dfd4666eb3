<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <zone id="machine" routing="Full">
    <!-- 16 hosts on gigabit Ethernet, behind a backbone that carries four of them at full speed -->
    <cluster id="compute" prefix="n" suffix="" radical="0-15" speed="1Gf" core="8"
             bw="125MBps" lat="50us" bb_bw="500MBps" bb_lat="100us"
             loopback_bw="10GBps" loopback_lat="200ns"/>
  </zone>
</platform>
