<?xml version="1.0" encoding="UTF-8"?>
<navigation>
  <graph version="1" sector="level" method="polygon" agent="scout" up="y" units-per-metre="1" generator="navbake" hash="d3b555b79bd40d282ede33521efc6c07">
    <profile radius="0.4" height="1.8" step="0.4" slope="45" jump-height="1" run-speed="5" gravity="9.81" max-drop="3" vault-height="1.2" vault-depth="1" swim="true"/>
    <setting name="cost.climb-factor" value="2"/>
    <setting name="cost.crouch-factor" value="2"/>
    <setting name="cost.door" value="2"/>
    <setting name="cost.drop" value="1"/>
    <setting name="cost.jump" value="3"/>
    <setting name="cost.ladder" value="2"/>
    <setting name="cost.lift" value="5"/>
    <setting name="cost.move" value="8"/>
    <setting name="cost.pad" value="1"/>
    <setting name="cost.rope" value="4"/>
    <setting name="cost.swim" value="4"/>
    <setting name="cost.swim-factor" value="3"/>
    <setting name="cost.teleport" value="1"/>
    <setting name="cost.vault" value="2"/>
    <setting name="cost.wade-factor" value="2"/>
    <setting name="drop.automatic" value="true"/>
    <setting name="ground.max-tread" value="1"/>
    <setting name="ground.min-riser" value="0.05"/>
    <setting name="ground.min-slope" value="10"/>
    <setting name="jump.automatic" value="true"/>
    <setting name="ladder.reach" value="0.6"/>
    <setting name="link-ratio" value="1.5"/>
    <setting name="link-saving" value="5"/>
    <setting name="link-spacing" value="1"/>
    <setting name="rope.reach" value="0.6"/>
    <setting name="size.max" value="2"/>
    <setting name="size.max-headroom" value="4"/>
    <setting name="swim.max-distance" value="60"/>
    <setting name="widen.max" value="2"/>
    <node id="0" size="0.599">
      <position x="-6.5029" y="0" z="0"/>
      <polygon><v x="-5.406" y="0" z="-0.1997"/><v x="-7.5997" y="0" z="-0.1997"/><v x="-7.5997" y="0" z="0.1997"/><v x="-5.406" y="0" z="0.1997"/></polygon>
      <edge to="1" type="door" object="door_1" length="1.5279" cost="3.5279" size="0.599" headroom="4">
        <obstacle object="door_1" state="closed" one-way="true"><move x="0" y="2" z="0"/>
          <property name="key" value="red"/>
          <property name="move" value="0,2,0"/>
          <property name="one-way" value="x"/></obstacle>
      </edge>
    </node>
    <node id="1" size="0.599">
      <position x="-4.975" y="0" z="0"/>
      <polygon><v x="-4.544" y="0" z="-0.1997"/><v x="-5.406" y="0" z="-0.1997"/><v x="-5.406" y="0" z="0.1997"/><v x="-4.544" y="0" z="0.1997"/></polygon>
      <edge to="0" type="door" object="door_1" length="1.5279" cost="1.5279" size="0.599" headroom="4">
        <obstacle object="door_1" state="closed" one-way="true"><move x="0" y="2" z="0"/>
          <property name="key" value="red"/>
          <property name="move" value="0,2,0"/>
          <property name="one-way" value="x"/></obstacle>
      </edge>
      <edge to="2" type="door" object="door_1" length="1.203" cost="1.203" size="0.599" headroom="4">
        <obstacle object="door_1" state="closed" one-way="true"><move x="0" y="2" z="0"/>
          <property name="key" value="red"/>
          <property name="move" value="0,2,0"/>
          <property name="one-way" value="x"/></obstacle>
      </edge>
    </node>
    <node id="2" size="0.599">
      <position x="-3.772" y="0" z="0"/>
      <polygon><v x="-3" y="0" z="-0.1997"/><v x="-4.544" y="0" z="-0.1997"/><v x="-4.544" y="0" z="0.1997"/><v x="-3" y="0" z="0.1997"/></polygon>
      <edge to="3" type="walk" length="1.272" cost="2.272" size="0.599" headroom="4"/>
    </node>
    <node id="3" size="0.599" area="mud" multiplier="3">
      <position x="-2.5" y="0" z="0"/>
      <polygon><v x="-2" y="0" z="-0.1997"/><v x="-3" y="0" z="-0.1997"/><v x="-3" y="0" z="0.1997"/><v x="-2" y="0" z="0.1997"/></polygon>
      <edge to="2" type="walk" length="1.272" cost="2.272" size="0.599" headroom="4"/>
      <edge to="4" type="walk" length="1.2999" cost="2.2999" size="0.599" headroom="4"/>
    </node>
    <node id="4" size="0.599">
      <position x="-1.2001" y="0" z="0"/>
      <polygon><v x="-0.4003" y="0" z="0.1997"/><v x="-0.4003" y="0" z="-0.1997"/><v x="-2" y="0" z="-0.1997"/><v x="-2" y="0" z="0.1997"/></polygon>
      <edge to="3" type="walk" length="1.2999" cost="2.2999" size="0.599" headroom="4"/>
      <edge to="5" type="walk" length="0.3959" cost="0.3959" size="0.599" headroom="4"/>
      <edge to="6" type="walk" length="0.3979" cost="0.3979" size="0.599" headroom="4"/>
    </node>
    <node id="5" size="0.599">
      <position x="-0.8043" y="0" z="0"/>
      <edge to="4" type="walk" length="0.3959" cost="0.3959" size="0.599" headroom="4"/>
      <edge to="6" type="walk" length="0.002" cost="0.002" size="0.599" headroom="4"/>
    </node>
    <node id="6" size="0.599">
      <position x="-0.8023" y="0" z="0"/>
      <edge to="4" type="walk" length="0.3979" cost="0.3979" size="0.599" headroom="4"/>
      <edge to="5" type="walk" length="0.002" cost="0.002" size="0.599" headroom="4"/>
      <edge to="8" type="jump" length="3.9155" cost="6.9155" size="0.599"><via x="-0.0019" y="0" z="0"/><launch x="4.0205" y="3.4235" z="0" time="0.69796"/></edge>
    </node>
    <node id="7" size="0.599">
      <position x="2.8023" y="0" z="0"/>
      <edge to="5" type="jump" length="3.9155" cost="6.9155" size="0.599"><via x="2.0019" y="0" z="0"/><launch x="-4.0205" y="3.4235" z="0" time="0.69796"/></edge>
      <edge to="8" type="walk" length="0.002" cost="0.002" size="0.599" headroom="4"/>
    </node>
    <node id="8" size="0.599">
      <position x="2.8043" y="0" z="0"/>
      <edge to="7" type="walk" length="0.002" cost="0.002" size="0.599" headroom="4"/>
      <edge to="9" type="walk" length="0.6957" cost="0.6957" size="0.599" headroom="4"/>
    </node>
    <node id="9" size="0.599">
      <position x="3.5" y="0" z="0"/>
      <polygon><v x="4.5997" y="0" z="0.1997"/><v x="4.5997" y="0" z="-0.1997"/><v x="2.4003" y="0" z="-0.1997"/><v x="2.4003" y="0" z="0.1997"/></polygon>
      <edge to="8" type="walk" length="0.6957" cost="0.6957" size="0.599" headroom="4"/>
      <edge to="10" type="walk" length="1.0977" cost="1.0977" size="0.402" headroom="4"/>
    </node>
    <node id="10" size="0.402">
      <position x="4.5977" y="0" z="0"/>
      <edge to="9" type="walk" length="1.0977" cost="1.0977" size="0.402" headroom="4"/>
      <edge to="11" type="vault" kind="over" height="1.1" depth="0.2" length="3.2146" cost="5.2146" size="0.4"><via x="4.5977" y="1.105" z="0"/><via x="5.6023" y="1.105" z="0"/></edge>
    </node>
    <node id="11" size="0.402">
      <position x="5.6023" y="0" z="0"/>
      <edge to="10" type="vault" kind="over" height="1.1" depth="0.2" length="3.2146" cost="5.2146" size="0.4"><via x="5.6023" y="1.105" z="0"/><via x="4.5977" y="1.105" z="0"/></edge>
      <edge to="12" type="walk" length="1.3977" cost="1.3977" size="0.402" headroom="4"/>
    </node>
    <node id="12" size="0.599">
      <position x="7" y="0" z="0"/>
      <edge to="11" type="walk" length="1.3977" cost="1.3977" size="0.402" headroom="4"/>
      <edge to="13" type="walk" length="0.1" cost="0.1" size="0.599" headroom="4"/>
      <edge to="17" type="jump" kind="pad" object="link_1" length="6.3455" cost="7.3455" size="0.599"><launch x="3.0858" y="8.2867" z="0" time="1.29625"/>
        <property name="sound" value="boing"/>
      </edge>
    </node>
    <node id="13" size="0.599">
      <position x="7.1" y="0" z="0"/>
      <polygon><v x="8.5997" y="0" z="0.1997"/><v x="8.5997" y="0" z="-0.1997"/><v x="5.6003" y="0" z="-0.1997"/><v x="5.6003" y="0" z="0.1997"/></polygon>
      <edge to="12" type="walk" length="0.1" cost="0.1" size="0.599" headroom="4"/>
      <edge to="14" type="walk" length="1.43" cost="1.43" size="0.469" headroom="4"/>
    </node>
    <node id="14" size="0.469">
      <position x="8.53" y="0" z="0"/>
      <edge to="13" type="walk" length="1.43" cost="1.43" size="0.469" headroom="4"/>
      <edge to="15" type="ladder" kind="climb" object="ladder_1" length="3.3793" cost="8.7586" size="0.4"><via x="8.53" y="2.505" z="0"/></edge>
    </node>
    <node id="15" size="0.404">
      <position x="9.4043" y="2.5" z="0"/>
      <edge to="14" type="ladder" kind="climb" object="ladder_1" length="3.3793" cost="8.7586" size="0.4"><via x="8.53" y="2.505" z="0"/></edge>
      <edge to="16" type="walk" length="1.0957" cost="1.0957" size="0.404" headroom="4"/>
    </node>
    <node id="16" size="0.599">
      <position x="10.5" y="2.5" z="0"/>
      <polygon><v x="11.5997" y="2.5" z="0.1997"/><v x="11.5997" y="2.5" z="-0.1997"/><v x="9.4003" y="2.5" z="-0.1997"/><v x="9.4003" y="2.5" z="0.1997"/></polygon>
      <edge to="15" type="walk" length="1.0957" cost="1.0957" size="0.404" headroom="4"/>
      <edge to="17" type="walk" length="0.5" cost="0.5" size="0.599" headroom="4"/>
    </node>
    <node id="17" size="0.599">
      <position x="11" y="2.5" z="0"/>
      <edge to="16" type="walk" length="0.5" cost="0.5" size="0.599" headroom="4"/>
    </node>
    <boundary>
      <ledge from="-8,0,0.6" to="0,0,0.6"/>
      <ledge from="-8,0,-0.6" to="-8,0,0.6"/>
      <ledge from="0,0,0.6" to="0,0,-0.6"/>
      <ledge from="0,0,-0.6" to="-8,0,-0.6"/>
      <ledge from="2,0,0.6" to="5,0,0.6"/>
      <ledge from="2,0,-0.6" to="2,0,0.6"/>
      <wall from="5,0,0.6" to="5,0,-0.6"/>
      <ledge from="5,0,-0.6" to="2,0,-0.6"/>
      <ledge from="5.2,0,0.6" to="9,0,0.6"/>
      <wall from="5.2,0,-0.6" to="5.2,0,0.6"/>
      <wall from="9,0,0.6" to="9,0,-0.6"/>
      <ledge from="9,2.5,0.6" to="12,2.5,0.6"/>
      <ledge from="9,0,-0.6" to="5.2,0,-0.6"/>
      <ledge from="9,2.5,-0.6" to="9,2.5,0.6"/>
      <ledge from="12,2.5,0.6" to="12,2.5,-0.6"/>
      <ledge from="12,2.5,-0.6" to="9,2.5,-0.6"/>
    </boundary>
  </graph>
</navigation>
