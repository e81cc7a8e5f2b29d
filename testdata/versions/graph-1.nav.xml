<?xml version="1.0" encoding="UTF-8"?>
<navigation>
  <graph version="1" sector="level" method="polygon" agent="default" up="y" units-per-metre="1" generator="navbake" hash="48aeead7c5377f0dc32e68af189e7f84">
    <profile radius="0.4" height="1.8" step="0.4" slope="45" jump-height="1" run-speed="5" gravity="9.81" max-drop="3" vault-height="1.2"/>
    <setting name="ground.max-tread" value="1"/>
    <setting name="ground.min-riser" value="0.05"/>
    <setting name="ground.min-slope" value="10"/>
    <node id="0">
      <position x="-3.0002" y="0" z="0"/>
      <polygon><v x="-5.5997" y="0" z="2.5997"/><v x="-0.4007" y="0" z="2.5997"/><v x="-0.4007" y="0" z="0.4339"/><v x="-0.4007" y="0" z="-0.4339"/><v x="-0.4007" y="0" z="-2.5997"/><v x="-5.5997" y="0" z="-2.5997"/></polygon>
      <edge to="1" type="walk" length="2.7023" cost="2.7023"/>
    </node>
    <node id="1">
      <position x="-0.2979" y="0" z="0"/>
      <polygon><v x="-0.4007" y="0" z="0.4339"/><v x="-0.1661" y="0" z="0.1993"/><v x="-0.1661" y="0" z="-0.1993"/><v x="-0.4007" y="0" z="-0.4339"/></polygon>
      <edge to="0" type="walk" length="2.7023" cost="2.7023"/>
      <edge to="2" type="walk" length="0.3729" cost="0.3729"/>
    </node>
    <node id="2">
      <position x="0.0664" y="0" z="0.0797"/>
      <polygon><v x="0.1661" y="0" z="0.1993"/><v x="0.1661" y="0" z="-0.1993"/><v x="-0.1661" y="0" z="-0.1993"/><v x="-0.1661" y="0" z="0.1993"/></polygon>
      <edge to="1" type="walk" length="0.3729" cost="0.3729"/>
      <edge to="3" type="walk" length="0.2448" cost="0.2448"/>
    </node>
    <node id="3">
      <position x="0.2979" y="0" z="0"/>
      <polygon><v x="0.1661" y="0" z="-0.1993"/><v x="0.1661" y="0" z="0.1993"/><v x="0.4007" y="0" z="0.4339"/><v x="0.4007" y="0" z="-0.4339"/></polygon>
      <edge to="2" type="walk" length="0.2448" cost="0.2448"/>
      <edge to="4" type="walk" length="2.7023" cost="2.7023"/>
    </node>
    <node id="4">
      <position x="3.0002" y="0" z="0"/>
      <polygon><v x="0.4007" y="0" z="-0.4339"/><v x="0.4007" y="0" z="0.4339"/><v x="0.4007" y="0" z="2.5997"/><v x="5.5997" y="0" z="2.5997"/><v x="5.5997" y="0" z="-2.5997"/><v x="0.4007" y="0" z="-2.5997"/></polygon>
      <edge to="3" type="walk" length="2.7023" cost="2.7023"/>
    </node>
    <boundary>
      <ledge from="-6,0,3" to="6,0,3"/>
      <ledge from="-6,0,-3" to="-6,0,3"/>
      <wall from="0,0,3" to="0,0,0.6"/>
      <wall from="0,0,0.6" to="0,0,3"/>
      <wall from="0,0,-0.6" to="0,0,-3"/>
      <wall from="0,0,-3" to="0,0,-0.6"/>
      <ledge from="6,0,3" to="6,0,-3"/>
      <ledge from="6,0,-3" to="-6,0,-3"/>
    </boundary>
  </graph>
</navigation>
