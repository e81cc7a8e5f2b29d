<?xml version="1.0" encoding="UTF-8"?>
<navigation>
  <graph version="1" sector="level" method="polygon" agent="default" up="y" units-per-metre="1" generator="navbake" hash="cd70a95d2983c3b6643774086e915521">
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
  <graph version="1" sector="level" method="voronoi" agent="default" up="y" units-per-metre="1" generator="navbake" hash="dd14e70f484491d5e39bacaa95eb4956">
    <profile radius="0.4" height="1.8" step="0.4" slope="45" jump-height="1" run-speed="5" gravity="9.81" max-drop="3" vault-height="1.2"/>
    <setting name="ground.max-tread" value="1"/>
    <setting name="ground.min-riser" value="0.05"/>
    <setting name="ground.min-slope" value="10"/>
    <setting name="voronoi.max-nodes" value="5e+06"/>
    <setting name="voronoi.relax" value="3"/>
    <setting name="voronoi.spacing" value="4"/>
    <setting name="voronoi.use-waypoints" value="true"/>
    <node id="0" name="west">
      <position x="-3" y="0" z="0"/>
      <domain><v x="-5.5997" y="0" z="2.5997"/><v x="-0.4007" y="0" z="2.5997"/><v x="-0.4007" y="0" z="0.4339"/><v x="-0.1661" y="0" z="0.1993"/><v x="0" y="0" z="0.1993"/><v x="0" y="0" z="-0.1993"/><v x="-0.1661" y="0" z="-0.1993"/><v x="-0.4007" y="0" z="-0.4339"/><v x="-0.4007" y="0" z="-2.5997"/><v x="-5.5997" y="0" z="-2.5997"/></domain>
      <property name="action" value="salute"/>
      <property name="team" value="red"/>
      <edge to="1" type="walk" length="6" cost="6"/>
    </node>
    <node id="1" name="east">
      <position x="3" y="0" z="0"/>
      <domain><v x="0" y="0" z="0.1993"/><v x="0.1661" y="0" z="0.1993"/><v x="0.4007" y="0" z="0.4339"/><v x="0.4007" y="0" z="2.5997"/><v x="5.5997" y="0" z="2.5997"/><v x="5.5997" y="0" z="-2.5997"/><v x="0.4007" y="0" z="-2.5997"/><v x="0.4007" y="0" z="-0.4339"/><v x="0.1661" y="0" z="-0.1993"/><v x="0" y="0" z="-0.1993"/></domain>
      <edge to="0" type="walk" length="6" cost="6"/>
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
  <graph version="1" sector="level" method="visibility" agent="default" up="y" units-per-metre="1" generator="navbake" hash="391b24fa31d90af77078e92eb5a3be16">
    <profile radius="0.4" height="1.8" step="0.4" slope="45" jump-height="1" run-speed="5" gravity="9.81" max-drop="3" vault-height="1.2"/>
    <setting name="ground.max-tread" value="1"/>
    <setting name="ground.min-riser" value="0.05"/>
    <setting name="ground.min-slope" value="10"/>
    <setting name="visibility.max-length" value="0"/>
    <setting name="visibility.merge" value="0.5"/>
    <node id="0">
      <position x="-0.4009" y="0" z="0.1991"/>
      <edge to="1" type="walk" length="0.3983" cost="0.3983"/>
      <edge to="2" type="walk" length="0.8017" cost="0.8017"/>
      <edge to="3" type="walk" length="0.8952" cost="0.8952"/>
    </node>
    <node id="1">
      <position x="-0.4009" y="0" z="-0.1991"/>
      <edge to="0" type="walk" length="0.3983" cost="0.3983"/>
      <edge to="2" type="walk" length="0.8952" cost="0.8952"/>
      <edge to="3" type="walk" length="0.8017" cost="0.8017"/>
    </node>
    <node id="2">
      <position x="0.4009" y="0" z="0.1991"/>
      <edge to="0" type="walk" length="0.8017" cost="0.8017"/>
      <edge to="1" type="walk" length="0.8952" cost="0.8952"/>
      <edge to="3" type="walk" length="0.3983" cost="0.3983"/>
    </node>
    <node id="3">
      <position x="0.4009" y="0" z="-0.1991"/>
      <edge to="0" type="walk" length="0.8952" cost="0.8952"/>
      <edge to="1" type="walk" length="0.8017" cost="0.8017"/>
      <edge to="2" type="walk" length="0.3983" cost="0.3983"/>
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
  <graph version="1" sector="level" method="grid" agent="default" up="y" units-per-metre="1" generator="navbake" hash="2a9f01d84a51aafd58f7eaaebd244ca1">
    <profile radius="0.4" height="1.8" step="0.4" slope="45" jump-height="1" run-speed="5" gravity="9.81" max-drop="3" vault-height="1.2"/>
    <setting name="grid.max-nodes" value="5e+06"/>
    <setting name="grid.neighbours" value="8"/>
    <setting name="grid.spacing" value="3"/>
    <setting name="ground.max-tread" value="1"/>
    <setting name="ground.min-riser" value="0.05"/>
    <setting name="ground.min-slope" value="10"/>
    <node id="0" cell="-1,0" layer="0">
      <position x="-3" y="0" z="0"/>
      <edge to="1" type="walk" length="3" cost="3"/>
    </node>
    <node id="1" cell="0,0" layer="0">
      <position x="0" y="0" z="0"/>
      <edge to="0" type="walk" length="3" cost="3"/>
      <edge to="2" type="walk" length="3" cost="3"/>
    </node>
    <node id="2" cell="1,0" layer="0">
      <position x="3" y="0" z="0"/>
      <edge to="1" type="walk" length="3" cost="3"/>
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
  <graph version="1" sector="level" method="waypoints" agent="default" up="y" units-per-metre="1" generator="navbake" hash="74a9a442fc9c6e7ba01704d6e046637d">
    <profile radius="0.4" height="1.8" step="0.4" slope="45" jump-height="1" run-speed="5" gravity="9.81" max-drop="3" vault-height="1.2"/>
    <setting name="ground.max-tread" value="1"/>
    <setting name="ground.min-riser" value="0.05"/>
    <setting name="ground.min-slope" value="10"/>
    <setting name="waypoints.max-distance" value="30"/>
    <node id="0" name="west" action="salute">
      <position x="-3" y="0" z="0"/>
      <property name="team" value="red"/>
      <edge to="1" type="walk" length="6" cost="6"/>
    </node>
    <node id="1" name="east">
      <position x="3" y="0" z="0"/>
      <edge to="0" type="walk" length="6" cost="6"/>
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
