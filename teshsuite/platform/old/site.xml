<?xml version='1.0'?>
<!DOCTYPE platform SYSTEM "simgrid.dtd">
<platform version="3">
  <config id="General">
    <prop id="smpi/lat_factor" value="0:1"/>
  </config>
  <!-- power-1 keeps its name, and this comment its power="1000000000" -->
  <AS id="site" routing="Full">
    <include file="parts/rack.xml"/>
    <AS id="office" routing="Full">
      <host id="desk" power="2E9" availability_file="parts/busy.profile"/>
    </AS>
    <link id="trunk" bandwidth="125000000" latency="5E-4"/>
    <ASroute src="rack" dst="office" gw_src="power-rack_router" gw_dst="desk"><link_ctn id="trunk"/></ASroute>
  </AS>
</platform>
