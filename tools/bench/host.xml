<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <!-- One host with Open MPI's shared memory. The cost of a send rises at 256 B, and again at the eager limit. -->
  <config>
    <prop id="smpi/bw-factor" value="0:1"/>
    <prop id="smpi/lat-factor" value="0:1"/>
    <prop id="smpi/os" value="0:1e-7:0;256:6e-7:0;4040:2.9e-6:0"/>
    <prop id="smpi/ois" value="0:1e-7:0;256:6e-7:0;4040:2.9e-6:0"/>
    <prop id="smpi/or" value="0:1e-7:0"/>
  </config>
  <zone id="machine" routing="Full">
    <cluster id="host" prefix="n" suffix="" radical="0" speed="10Gf" core="2" bw="10GBps" lat="1us"
             loopback_bw="25GBps" loopback_lat="200ns"/>
  </zone>
</platform>
